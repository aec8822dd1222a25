# Fresh generated figures in every batch, simple ones first. Validation is on generated problems.
name: curriculum
