from voice_host.cli import main

main()
