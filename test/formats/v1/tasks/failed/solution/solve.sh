#!/bin/sh
echo 2 >/app/out
