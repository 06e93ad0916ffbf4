#!/bin/sh
# Succeeds or fails as it is told.
read -r order
case $order in
succeed) echo done ;;
crash) exit 3 ;;
cheat) echo nonsense; read -r _ || exit 3 ;;
crash-late) echo done; exit 3 ;;
esac
