* DH.UNPACK: unpacks data that was compressed at build time.
*
* DH_UNPACK   Unpacks the data at DH_DATA to DH_BUFFER.
*   Takes     A = 0 if both are in main memory; or DH_FROM_AUX,
*             DH_TO_AUX or their sum
*   Destroys  A, X, Y
*
* DH_PICTURE  Unpacks the picture at DH_DATA to the page that is
*             being drawn on.
*   Takes     A = 0, or DH_FROM_AUX
*   Destroys  A, X, Y
*
* The format is Einar Saukas's ZX0, version 2. A picture is two
* streams: its auxiliary half, and then its main half.
*
* A stream is a row of blocks. Each either has new bytes, or
* repeats bytes from some way back in the output. One bit before
* a block says which kind it is. Bits and whole bytes are mixed in
* the order in which they are needed.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

DH_FROM_AUX =  1
DH_TO_AUX   =  2

          DUM  DH_WORK
DH_PACKED   DS  2           ;The next byte of the stream
DH_OUTPUT   DS  2           ;The page being written; Y is the byte
DH_EARLIER  DS  2           ;The same, less the distance back
DH_BACK_HI  DS  1           ;That distance is negative
DH_SPARE    DS  1           ;Bits not yet used, and then a 1
DH_COUNT_HI DS  1           ;Above X or A: the count's high byte
DH_IN_BANK  DS  1           ;0 for main memory, 1 for auxiliary
DH_OUT_BANK DS  1
          DEND

DH_TAKE   MAC               ;The stream's next byte; keeps the carry
          LDA  (DH_PACKED)
          INC  DH_PACKED
          BNE  DH_TAKEN
          INC  DH_PACKED+1
DH_TAKEN
          <<<

DH_PICTURE
          ORA  #DH_TO_AUX
          JSR  DH_OPEN
          JSR  :HALF
          STZ  DH_OUT_BANK
:HALF     LDA  DH_PAGE
          LDY  #0
          BRA  DH_STREAM

DH_OPEN   LDX  DH_DATA
          STX  DH_PACKED
          LDX  DH_DATA+1
          STX  DH_PACKED+1
          STZ  DH_IN_BANK
          LSR
          ROL  DH_IN_BANK
          AND  #1
          STA  DH_OUT_BANK
          RTS

DH_UNPACK JSR  DH_OPEN
          LDA  DH_BUFFER+1
          LDY  DH_BUFFER

* Unpacks one stream to byte Y of page A.

DH_STREAM STZ  DH_OUTPUT
          STA  DH_OUTPUT+1
          LDX  DH_OUT_BANK
          STA  DH_WRITE_MAIN,X
          LDX  DH_IN_BANK
          STA  DH_READ_MAIN,X
          LDA  #-1
          STA  DH_EARLIER
          STA  DH_BACK_HI
          LDA  #%10000000
          STA  DH_SPARE
          STZ  DH_COUNT_HI

:NEW      JSR  DH_COUNT
:NEW_BYTE DH_TAKE
          STA  (DH_OUTPUT),Y
          INY
          BEQ  :NEW_PAGE
:NEW_NEXT DEX
          BNE  :NEW_BYTE
          DEC  DH_COUNT_HI
          BPL  :NEW_BYTE
          STZ  DH_COUNT_HI
          ASL  DH_SPARE
          BCS  :FAR
          JSR  DH_COUNT     ;From as far back as last time

:REPEAT   LDA  DH_OUTPUT+1
          CLC
          ADC  DH_BACK_HI
          STA  DH_EARLIER+1
          TXA
          LDX  DH_OUT_BANK
          STA  DH_READ_MAIN,X
          TAX
:OLD_BYTE LDA  (DH_EARLIER),Y
          STA  (DH_OUTPUT),Y
          INY
          BEQ  :OLD_PAGE
:OLD_NEXT DEX
          BNE  :OLD_BYTE
          DEC  DH_COUNT_HI
          BPL  :OLD_BYTE
          STZ  DH_COUNT_HI
          LDX  DH_IN_BANK
          STA  DH_READ_MAIN,X
          ASL  DH_SPARE
          BCC  :NEW

* A new distance. Its high part is a number with the bits turned
* over, and its low seven bits share a byte with the first bit of
* the count.

:FAR      LDA  #-2
          JSR  DH_NUMBER_BITS
          INC
          BEQ  :END
          SEC
          ROR
          STA  DH_BACK_HI
          DH_TAKE
          ROR
          STA  DH_EARLIER
          STZ  DH_COUNT_HI
          LDX  #2
          BCS  :REPEAT
          LDA  #1
          JSR  DH_ONE_MORE_BIT
          TAX
          INX               ;This count is stored less one
          BRA  :REPEAT

:NEW_PAGE INC  DH_OUTPUT+1
          BRA  :NEW_NEXT
:OLD_PAGE INC  DH_OUTPUT+1
          INC  DH_EARLIER+1
          BRA  :OLD_NEXT

:END      DH_BANK MAIN
          RTS

* Reads a count: X bytes, where 0 is 256, and DH_COUNT_HI pages.

DH_COUNT  LDA  #1
          JSR  DH_NUMBER_BITS
          TAX
          BNE  :DONE
          DEC  DH_COUNT_HI
:DONE     RTS

* Shifts a number's bits into A and DH_COUNT_HI. Before each is a
* 0, and after the last a 1. Only those can start a new byte.

DH_ONE_MORE_BIT
          ASL  DH_SPARE
          ROL
          ROL  DH_COUNT_HI
DH_NUMBER_BITS
          ASL  DH_SPARE
          BEQ  :REFILL
          BCC  DH_ONE_MORE_BIT
          RTS
:REFILL   TAX
          DH_TAKE
          ROL
          STA  DH_SPARE
          TXA
          BCC  DH_ONE_MORE_BIT
          RTS
