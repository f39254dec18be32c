name: prlab
channels:
  - conda-forge
dependencies:
  - python=3.13  # the last on which the libraries below install without a compiler
  - pip
  # conda-forge has no Snakemake, so the libraries come from pip, as pinned in constraints.txt.
  - pip:
      - chardet==7.9.0
      - contourpy==1.4.0
      - filelock==4.7.0
      - joblib==1.6.0
      - liac-arff==2.5.0
      - mat-io==1.0.2 ; python_version < '3.15' and (sys_platform != 'darwin' or platform_machine != 'x86_64')
      - matplotlib==3.11.2
      - numba==0.62.1 ; sys_platform == 'darwin' and platform_machine == 'x86_64'
      - numba==0.68.1 ; sys_platform != 'darwin' or platform_machine != 'x86_64'
      - numpy==2.3.5 ; sys_platform == 'darwin' and platform_machine == 'x86_64'
      - numpy==2.5.5 ; sys_platform != 'darwin' or platform_machine != 'x86_64'
      - pandas==3.1.2
      - pillow==13.1.0
      - psutil==7.2.2
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - pygments==3.0.0
      - pylopdf-fonts-zh-cn==0.1.1
      - pypandoc-binary==1.17
      - python-calamine==0.12.0
      - python-docx==1.2.0
      - pyyaml==6.0.5
      - scikit-learn==1.10.0
      - scipy==1.18.1
      - snakemake[reports]==9.27.2
      - threadpoolctl==3.8.0
      - tqdm==4.70.2
      - typst==0.15.2
      - uharfbuzz==0.57.0
      - xlsxwriter==3.3.8
      - xxhash==4.1.0
      - ziamath==0.13
