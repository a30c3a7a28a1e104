* BRK and IRQ. Both first select main memory and the ROM.
*
* BRK  saves the registers, the memory switches in BANKS and its own
*      address plus 2 in PCADDR, and goes where BRKV points.
* IRQ  goes where IRQLOC points, with the carry clear. When that routine
*      does RTI, the registers and the switches are put back. A program
*      that uses the auxiliary stack keeps the main stack's S at its $0100.
*
* IRQ and BREAK are the older ways in, with P and PC on the stack.
* BREAK and IRQSAVED expect A in ACC.

* The bits of BANKS

B_ALTZP       =     $80
B_PAGE2       =     $40           ; with 80STORE
B_RAMRD       =     $20
B_RAMWRT      =     $10
B_CARD        =     $08           ; reading the language card,
B_BANK1       =     $04           ; and which bank
B_BANK2       =     $02
B_CXROM       =     $01

* If bit ]1 of A is set, stores to ]2; if not, sets Z.

IFBIT         MAC
              BIT   #]1
              BEQ   LEAVE
              STA   ]2
LEAVE
              <<<

              SECTION MONITOR
IRQ           ENTRY $FA40
              STA   ACC
IRQSAVED      ENTRY $FA42
BREAK         ENTRY $FA4C
              LDA   ACC
              JMP   INT_VECTOR

* Running anything at $C3xx brings in the ROM at $C800.

              SECTION SLOT3
INT_RETURN    JMP   INT_LEAVE
INT_VECTOR    FIXED $C3FA
              BIT   SLOT3         ; ProDOS looks for a BIT here
              JMP   INT_ENTER

              SECTION EXPANSION
INT_ENTER     PHA
              PHX
              PHY
              JSR   INT_SURVEY
              IFBIT B_PAGE2;TXTPAGE1
              IFBIT B_CARD;LCROM
              STA   SETSLOTCX
              STA   WRMAINRAM
              STA   RDMAINRAM
              TAY
              TSX
              INX                 ; past Y, X and A, within the page
              INX
              INX
              INX
              LDA   STACK,X
              AND   #$10          ; the B flag
              BNE   INT_BREAK

              TYA
              BPL   :CALL
              TSX
              TXA
              LDX   STACK
              STA   STACK+1
              STA   SETSTDZP
              TXS
              TYA
:CALL         PHA
              LDA   #>INT_RETURN
              PHA
              LDA   #<INT_RETURN
              PHA
              CLC
              PHP
              JMP   (IRQLOC)

INT_LEAVE     PLA
              TSX
              IFBIT B_ALTZP;SETALTZP
              BEQ   :STACK
              LDX   STACK+1
:STACK        TXS
              IFBIT B_PAGE2;TXTPAGE2
              IFBIT B_RAMRD;RDCARDRAM
              IFBIT B_RAMWRT;WRCARDRAM
              IFBIT B_BANK1;LCBANK1
              IFBIT B_BANK2;LCBANK2
              IFBIT B_CXROM;SETINTCX
              PLY
              PLX
              PLA
              RTI

* Six bytes go from whichever stack is in use to the main zero page.

INT_BREAK     STA   SETSTDZP
              STY   BANKS
              CPY   #B_ALTZP
              LDY   #5
:PULL         BCC   :MAIN
              STA   SETALTZP
:MAIN         PLA
              STA   SETSTDZP
              LDX   INT_PLACES,Y
              STA   0,X
              DEY
              BPL   :PULL
              TSX
              STX   SPNT
              JMP   (BRKV)

              SECTION EXPANSION
INT_PLACES    DFB   PCADDR+1,PCADDR,STATUS,ACC,XREG,YREG

* Gives the memory switches in A, as BANKS has them. Destroys X, Y.

INT_SURVEY    LDA   #0
              LDY   #6
:NEXT         LDX   :FLAGS,Y
              BIT   KBD,X
              BPL   :OFF
              ORA   :BITS,Y
:OFF          DEY
              BPL   :NEXT
              BIT   #B_BANK2
              BNE   :CARD
              ORA   #B_BANK1
:CARD         BIT   #B_CARD
              BNE   :PAGE
              AND   #$FF-B_BANK1-B_BANK2
:PAGE         BIT   RD80STORE
              BMI   :DONE
              AND   #$FF-B_PAGE2
:DONE         RTS
:FLAGS        DFB   <RDALTZP,<RDPAGE2,<RDRAMRD,<RDRAMWRT
              DFB   <RDLCRAM,<RDLCBNK2,<RDCXROM
:BITS         DFB   B_ALTZP,B_PAGE2,B_RAMRD,B_RAMWRT
              DFB   B_CARD,B_BANK2,B_CXROM
