# FormalGeo7K, version 1 or 2, or any dataset in its layout. Fails if the folder is missing.
name: formalgeo7k
