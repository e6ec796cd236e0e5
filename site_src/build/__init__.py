"""The stages of a build, its workers, its checks and its output."""
