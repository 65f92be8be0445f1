# Everything that numgames needs, with no root. docs/install.md has the commands.
name: numgames
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cmake >=3.20
  - make
  - pkg-config
  - gmp
  - jansson >=2.14
  - libmd
  - libunistring
  - git # to fetch libcsv, which conda-forge lacks
  - primesieve >=11
  - xxhash
  - zstd
  - openmpi # for numgames-mpi; leave it out to use the cluster's own
  - gnuplot
