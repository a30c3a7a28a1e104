# Needs ca65 and ld65, from cc65, and dhr.

main.bin: main.s kit.bin link.cfg
	ca65 -g --cpu 65c02 main.s
	ld65 -C link.cfg --dbgfile main.dbg -o main.bin main.o

kit.bin: KIT.S apple.png
	dhr asm KIT.S -o kit.bin --symbols kit.inc

main.dsk: main.bin DISK.S
	dhr asm DISK.S -o main.dsk

# The window starts the program again each time that make rebuilds it.
run: main.bin
	dhr-workbench main.bin@6000

test: main.bin
	dhr run main.bin@6000 -e 'until frame' -e 'type d' -e 'until frame 2' -e 'expect [column] == #67'

.PHONY: run test
