"""Datasets and the DataModules that feed training."""
