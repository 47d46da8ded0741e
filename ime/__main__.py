from ime.cli import main

main()
