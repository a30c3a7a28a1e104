* Garbage collection. GARBAG packs the strings that are still in use
* against MEMSIZ, keeping their order.
*
* FRETOP goes back to MEMSIZ. Each pass then looks through every descriptor
* for the highest text below FRETOP, and moves that up. So it needs no
* spare memory, but its time grows as the square of the number of strings.
*
* Destroys INDEX, DEST and RESULT.

GC_OWNER      =     DEST          ; the descriptor of
GC_HIGHEST    =     RESULT        ; the highest text so far,
GC_LENGTH     =     RESULT+2      ; and its length: 0 for none
GC_END        =     RESULT+3      ; the end of this variable or array

              SECTION
GARBAG        ENTRY $E484
              LDX   MEMSIZ
              LDA   MEMSIZ+1
              STX   FRETOP
              STA   FRETOP+1
:PASS         JSR   GC_SEARCH
              LDA   FRETOP
              SEC
              SBC   GC_LENGTH
              STA   FRETOP
              BCS   :MOVE
              DEC   FRETOP+1
:MOVE         LDY   GC_LENGTH
              BEQ   :DONE
:BYTE         DEY
              LDA   (GC_HIGHEST),Y
              STA   (FRETOP),Y
              TYA
              BNE   :BYTE
:ADDRESS      LDA   FRETOP,Y
              INY
              STA   (GC_OWNER),Y
              CPY   #2
              BNE   :ADDRESS
              BRA   :PASS
:DONE         RTS

* One pass: the results in TEMPST, then the variables and arrays.

              SECTION
GC_SEARCH     STZ   GC_LENGTH
              LDA   STREND        ; text below this is in the program
              STA   GC_HIGHEST
              LDA   STREND+1
              STA   GC_HIGHEST+1
              LDA   TEMPPT
              STA   GC_END
              STZ   GC_END+1
              STZ   INDEX
              STZ   INDEX+1
              LDA   #TEMPST
              JSR   GC_STRINGS
              LDX   VARTAB
              LDA   VARTAB+1
:ENTRY        STX   INDEX
              STA   INDEX+1
              CPX   STREND
              SBC   STREND+1
              BCS   :DONE
              JSR   GC_ENTRY
              LDX   GC_END
              LDA   GC_END+1
              BRA   :ENTRY
:DONE         RTS

* Finds the end of the variable or array at INDEX, whose low byte is in X,
* and looks at its strings. A simple string's two spare bytes are zero,
* and so pass for an empty string.

              SECTION
GC_ENTRY      CPX   ARYTAB
              LDA   INDEX+1
              SBC   ARYTAB+1
              TXA
              BCS   :ARRAY
              ADC   #VAR_SIZE
              STA   GC_END
              LDX   #2
              LDA   #0
              BRA   :END
:ARRAY        LDY   #4
              LDA   (INDEX),Y
              ASL
              ADC   #5
              TAX                 ; the header's size
              LDY   #2
              LDA   (INDEX),Y
              ADC   INDEX
              STA   GC_END
              INY
              LDA   (INDEX),Y
:END          ADC   INDEX+1
              STA   GC_END+1
              LDY   #1
              LDA   (INDEX)
              EOR   #$80
              AND   (INDEX),Y
              BPL   :DONE         ; not a string's name
              TXA
              JMP   GC_STRINGS
:DONE         RTS

* Looks at each descriptor from INDEX + A up to GC_END.

              SECTION
GC_STRINGS    CLC
              ADC   INDEX
              STA   INDEX
              BCC   :MORE
              INC   INDEX+1
:MORE         CMP   GC_END
              LDA   INDEX+1
              SBC   GC_END+1
              BCS   :DONE
              LDA   (INDEX)
              BEQ   :NEXT
              LDY   #1
              LDA   (INDEX),Y
              TAX
              INY
              LDA   (INDEX),Y
              TAY
              CPX   FRETOP
              SBC   FRETOP+1
              BCS   :NEXT         ; moved already
              TYA
              CPX   GC_HIGHEST
              SBC   GC_HIGHEST+1
              BCC   :NEXT
              STX   GC_HIGHEST
              STY   GC_HIGHEST+1
              LDA   (INDEX)
              STA   GC_LENGTH
              LDA   INDEX
              STA   GC_OWNER
              LDA   INDEX+1
              STA   GC_OWNER+1
:NEXT         LDA   #3
              BRA   GC_STRINGS
:DONE         RTS
