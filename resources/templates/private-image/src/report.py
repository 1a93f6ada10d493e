"""Prints the interpreter and the packages that a job in this image gets."""
import platform
import sys
from importlib import metadata

print(f"Python {platform.python_version()} at {sys.executable}, on {platform.platform()}")
for name, version in sorted((package.name, package.version) for package in metadata.distributions()):
    print(f"{name}=={version}")
