from gamehouse_server.cli.main import main

main()
