from sepsolve.cli import main

main()
