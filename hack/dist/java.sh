# The Java side of a distribution: jars and a runtime for them.
# shellcheck shell=bash

# What the two programs need, and what a user's exit is likely to.
MODULES=java.base,java.logging,java.management,java.naming,java.net.http,java.security.jgss,java.sql,java.xml
MODULES+=,jdk.charsets,jdk.crypto.ec,jdk.httpserver,jdk.jfr,jdk.management,jdk.net,jdk.security.auth,jdk.unsupported

jdk_version() { sed -n 's/^JAVA_VERSION="\(.*\)"/\1/p' "$1/release" 2>/dev/null; }

newest_jdk() {
  local jdk
  for jdk in "$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')" /usr/lib/jvm/*; do
    if [[ -x $jdk/bin/jlink ]]; then echo "$(jdk_version "$jdk") $jdk"; fi
  done | sort -V | tail -n 1 | cut -d' ' -f2-
}

# The newest JDK starts fastest.
JDK=${LOADJOB_JDK:-$(newest_jdk)}
[[ -x $JDK/bin/jlink ]] || die "no JDK found. Install JDK 17 or newer, or set LOADJOB_JDK to its folder."

# build_jars MODULE...: leaves each module's jar in its target/, and its dependencies in target/dependency/SCOPE/.
build_jars() {
  local module
  say "Building $*"
  for module; do rm -rf "$ROOT/$module/target/dependency"; done
  (IFS=, && cd "$ROOT" && mvn -B -q -Dquick -Ddist -Dmaven.test.skip --projects "$*" --also-make \
    package dependency:copy-dependencies -Dmdep.useSubDirectoryPerScope)
}

# gather_jars MODULE MAIN_CLASS JAR: writes a jar that holds only a manifest, with its class path beside it.
gather_jars() {
  local target=$ROOT/$1/target lib=${3%/*}
  mkdir -p "$lib"
  cp "$target/$1-$VERSION.jar" "$lib"
  find "$target/dependency" \( -path '*/dependency/compile/*' -o -path '*/dependency/runtime/*' \) -exec cp {} "$lib" \;
  {
    echo "Main-Class: $2"
    echo "Class-Path: "
    (cd "$lib" && LC_ALL=C && printf '  %s\n' *.jar)
  } >"$target/launch.mf"
  "$JDK/bin/jar" --create --file "$3" --manifest "$target/launch.mf"
}

# link_runtime FOLDER: keeps a runtime that was linked from the same JDK and modules.
link_runtime() {
  local recipe
  recipe="$(jdk_version "$JDK") $MODULES"
  [[ $(cat "$1/recipe" 2>/dev/null) != "$recipe" ]] || return 0
  say "Linking a Java runtime from $JDK"
  rm -rf "$1"
  "$JDK/bin/jlink" --add-modules "$MODULES" --no-header-files --no-man-pages --output "$1"
  "$1/bin/java" -Xshare:dump -XX:+UseSerialGC >/dev/null
  echo "$recipe" >"$1/recipe"
}
