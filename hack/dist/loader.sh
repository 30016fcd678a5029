# Lays out the loader in a folder, and trains its class-data archive. It needs java.sh.
# shellcheck shell=bash

# has_aot_cache HOME
has_aot_cache() {
  local version
  version=$(jdk_version "$1/runtime")
  ((${version%%.*} >= 25))
}

# gather_loader HOME: writes HOME/bin and HOME/lib.
gather_loader() {
  mkdir -p "$1/bin" "$1/lib"
  # The second is there for exits to be compiled against.
  cp "$ROOT/loader-image/target/loadjob.jar" "$ROOT/exit-api/target/exit-api-${VERSION:?}.jar" "$1/lib"
  cp "$ROOT"/loader-image/target/dependency/compile/picocli-*.jar "$1/lib/picocli.jar"
  TZ=UTC0 touch -d "$FILE_TIME" "$1"/lib/*.jar
  cp "$ROOT/loader-image/src/dist/jvm.options" "$1/lib"
  sed "s/@FILE_TIME@/$FILE_TIME/" "$ROOT/loader-image/src/dist/loadjob" >"$1/bin/loadjob"
  chmod +x "$1/bin/loadjob"
}

# Every start compiles what the training compiled, and with no archive yet even class loading runs hot. So only what
# runs for every record may be compiled there.
TRAINING_THRESHOLDS=(-XX:Tier3InvocationThreshold=20000 -XX:Tier3MinInvocationThreshold=10000
  -XX:Tier3CompileThreshold=100000 -XX:Tier3BackEdgeThreshold=600000
  '-XX:CompileCommand=exclude,jdk.internal.classfile.*::*'
  -XX:Tier4InvocationThreshold=1000000 -XX:Tier4MinInvocationThreshold=200000
  -XX:Tier4CompileThreshold=2000000 -XX:Tier4BackEdgeThreshold=4000000
  '-XX:CompileCommand=CompileThresholdScaling,dev.loadjob.*::*,0.1')

# train HOME: runs a real load on HOME/runtime, and keeps the classes and profiles that it needed.
train() (
  local record="-XX:AOTCacheOutput=loadjob.aot" work=$ROOT/loader-image/target/training
  local jars=$ROOT/loader-image/target/dependency
  has_aot_cache "$1" || record="-XX:ArchiveClassesAtExit=loadjob.jsa"
  say "Training the class-data archive on a load"
  rm -rf "$work"
  cp -r "$ROOT/hack/dist/training" "$work"
  cd "$work" || exit
  openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout server.key -out server.crt 2>/dev/null
  chmod 600 server.key
  LOADJOB_JAVA_OPTS="$record ${TRAINING_THRESHOLDS[*]}" "$JDK/bin/java" -cp "$1/lib/*:$jars/test/*" Training.java \
    "$1/bin/loadjob" run job.yaml -o json &>training.log || die "the training load failed:" "$(<training.log)"
  mv loadjob.* "$1/lib"
)
