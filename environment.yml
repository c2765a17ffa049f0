# Everything that dicelab needs, for machines without root. docs/install.md has the commands.
name: dicelab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # To build it.
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pip
  - pybind11
  - scikit-build-core
  - cli11
  - eigen
  - fmt
  - icu
  - libboost-headers
  - libedit
  - libhwy
  - lua=5.4
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  # To use it.
  - python>=3.10
  - charset-normalizer
  - gymnasium
  - jinja2
  - matplotlib-base
  - pandas
