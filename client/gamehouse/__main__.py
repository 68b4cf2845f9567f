from gamehouse.cli.main import main

main()
