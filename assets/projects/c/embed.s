; Brings the assembled kit into the program.

        .segment "KIT"
        .incbin "kit.bin"
