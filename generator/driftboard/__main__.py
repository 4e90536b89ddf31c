from driftboard.cli.main import main

main()
