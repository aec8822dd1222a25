# FormalGeo7K if it is there, and otherwise generated problems.
name: auto
