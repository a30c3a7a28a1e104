* The modules of the graphics library that the program uses, and
* its art. The Makefile turns this into kit.bin, and a file that
* gives the address of each label.

          ORG  $6000

          JMP  KIT_END      ;The linker puts the program there

          PUT  DH.CORE
          PUT  DH.LINE
          PUT  DH.RECT
          PUT  DH.TEXT
          PUT  DH.SPRITE
          PUT  DH.PAGES
          PUT  DH.BACKDROP
          PUT  DH.END
          PUT  DH.INPUT
          PUT  DH.RANDOM

APPLE     CONVERT sprite,apple.png

KIT_END
