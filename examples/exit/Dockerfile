ARG LOADER=localhost/loadjob-loader:0.2.0
FROM ${LOADER}
COPY target/example-exit.jar /exits/
