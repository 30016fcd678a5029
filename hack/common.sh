# Shared by every script under hack/.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VERSION=$(sed -n 's/^version: //p' "$ROOT/helm/Chart.yaml")
TOOLS=${LOADJOB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/loadjob-operator}
# The time of every jar and of every file in an image. A class-data archive is valid only while its jars keep theirs.
FILE_TIME=2000-01-01T00:00:00

say() { echo "==> $*" >&2; }

die() {
  printf '%s\n' "${0##*/}: $1" "${@:2}" >&2
  exit 1
}

usage() { die "usage:" "$(sed -n 's/^#  \( hack.*\)/ \1/p' "$0")"; }

# Starts the calling script anew inside the local cluster, unless it is there already.
enter_cluster() {
  [[ -z ${LOADJOB_CLUSTER:-} ]] || return 0
  "$ROOT/hack/cluster" up
  exec "$ROOT/hack/cluster" run "$ROOT/hack/${0##*/}" "$@"
}

# Each argument is a test that this machine must pass, such as is_linux.
require_for_cluster() {
  local check
  for check; do
    "$check" || die "the local cluster needs Linux (Debian or a relative), root and micromamba; '$check' fails here." \
      "Use a virtual machine or a privileged container that has them, or go without the local cluster:" \
      "  mvn verify       every test that needs no cluster, as any user on any OS" \
      "  make loadjob     the loadjob command, which runs a LoadJob against any PostgreSQL" \
      "  docs/install.md  the chart, on a cluster of your own"
  done
}

is_linux() { [[ $(uname -s) == Linux ]]; }
is_root() { ((EUID == 0)); }
has_apt() { command -v apt-get >/dev/null; }
has_micromamba() { command -v micromamba >/dev/null; }
