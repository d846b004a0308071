from ddi_core.cli import main

main()
