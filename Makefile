.PHONY: help demo test test-publish dist publish loadjob bench bench-loader bench-operator format generate clean
.NOTPARALLEL:

# What published images are built on. It must have Java 17 or later on its PATH, for amd64 and for arm64.
BASE_IMAGE ?= gcr.io/distroless/java25-debian13:nonroot

help: ## Lists the targets.
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile

demo: ## Starts a local cluster and PostgreSQL, and runs jobs that share a budget and follow a folder.
	hack/install cluster
	hack/dist/all
	hack/demo

test: ## Runs the format check, the linters and every test, those on a real cluster included.
	hack/test

test-publish: dist ## Tries publish against a registry on a new local cluster, and runs both processors' images.
	hack/cluster down
	hack/test-publish
	hack/cluster down

dist: ## Builds the loadjob command, both images and the chart into dist/.
	hack/dist/all

publish: ## Pushes both images for amd64 and arm64, and the chart: make publish REGISTRY=registry.example.com/data
	hack/dist/publish '$(REGISTRY)' '$(BASE_IMAGE)'

loadjob: ## Builds dist/bin/loadjob alone. TRAIN=no builds it sooner, and it starts slower.
	hack/dist/command

bench: bench-loader bench-operator ## Runs all the benchmarks.

bench-loader: loadjob ## Times the loader beside its peers. BENCH passes cases and options to hack/bench/run.
	hack/install bench
	hack/bench/run $(BENCH)

bench-operator: ## Measures the operator with a long queue, on a new local cluster.
	hack/e2e build
	hack/cluster down
	hack/e2e run '(?!Operator)\w+Benchmark'
	hack/e2e run OperatorBenchmark
	hack/cluster down

format: ## Formats the Java code.
	mvn -B -q spotless:apply

generate: ## Rewrites the CRDs, the chart's and the command's copies of them and docs/api.md from the Java types.
	mvn -B -q -Dquick -Dgenerate --projects crds test
	cp crds/manifests/*.yml helm/files/crds/

clean: ## Stops the local cluster and deletes what was built.
	hack/cluster down
	rm -rf dist target */target */*/target
