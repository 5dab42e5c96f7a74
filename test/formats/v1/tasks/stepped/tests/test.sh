#!/bin/sh
if [ "$(cat /app/out)" = 1 ]; then echo 1 > /logs/verifier/reward.txt; else echo 0 > /logs/verifier/reward.txt; fi
