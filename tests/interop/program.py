"""Runs the program under test."""

import os
import subprocess


def topicscope(*arguments):
    command = [os.environ["TOPICSCOPE"], *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
