from thematicfit.cli.main import main

main(prog_name="thematicfit")
