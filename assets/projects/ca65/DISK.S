* Puts the linked program on a disk that boots.

          ORG  $6000
          PUTBIN main.bin
