# Needs cl65, from cc65, and dhr.

main.bin: main.c dh.h embed.s kit.bin link.cfg
	cl65 -g -O -t none --cpu 65c02 -C link.cfg -Wl --dbgfile,main.dbg -o main.bin main.c embed.s

kit.bin: KIT.S apple.png
	dhr asm KIT.S -o kit.bin --symbols kit.h

main.dsk: main.bin DISK.S
	dhr asm DISK.S -o main.dsk

# The window starts the program again each time that make rebuilds it.
run: main.bin
	dhr-workbench main.bin@6000

test: main.bin
	dhr run main.bin@6000 -e 'until steer' -e 'type d' -e 'until steer 3' -e 'expect [column] == #67'

.PHONY: run test
