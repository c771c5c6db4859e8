#!/bin/sh
# node-shell [SSH-OPTION]... [USER@]HOST COMMAND...: runs a command on another node, as ssh would.
while :; do
    case ${1-} in
    -[bcDEeFIiJLlmOopQRSWw]) shift 2 ;;
    -*) shift ;;
    *) break ;;
    esac
done
if [ $# -lt 2 ]; then
    echo "usage: node-shell HOST COMMAND..." >&2
    exit 255
fi
FAUXBRIC_NODE=${1#*@}
export FAUXBRIC_NODE
shift
exec /bin/sh -c "$*"
