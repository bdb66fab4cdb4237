# micromamba create -f environment.yml && micromamba activate lscd && lscd reproduce
name: lscd
channels:
  - conda-forge
dependencies:
  - python=3.11
  - gensim=4.4
  - jupyterlab
  - numpy>=2
  - pandas
  - papermill
  - scikit-learn
  - scipy
  - seaborn
  - pip
  - pip:
      - --editable .
