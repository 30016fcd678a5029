ARG LOADER=localhost/loadjob-loader:0.1.0
FROM ${LOADER}
COPY target/example-exit.jar /exits/
