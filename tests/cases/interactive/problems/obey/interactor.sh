#!/bin/sh
# Passes on the order in the input, and accepts only the reply "done".
cat "$1"
read -r reply
[ "$reply" = done ] || { echo "expected done" >&2; exit 1; }
