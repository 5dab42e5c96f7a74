#!/bin/sh
echo 1 >/app/out
