* Arrays. They lie from ARYTAB up to STREND, and each is:
*
*   its name (2), as for a simple variable
*   its whole size (2)
*   how many subscripts it has (1)
*   each one's number of values (2, high first), the last one first
*   the elements, with the first subscript changing fastest
*
* An element is five bytes for a real, three for a string and two for an
* integer.

ARY_DEFAULT   =     10            ; the highest subscript without DIM
ARY_TOTAL     =     STRNG2        ; a count of elements, and then of bytes
ARY_FACTOR    =     RESULT
ARY_PRODUCT   =     RESULT+2

              SECTION
DO_DIM        ENTRY $DFD9
              JSR   VAR_NAME
              BCS   :ARRAY
              JSR   VAR_MAKE
              BRA   :NEXT
:ARRAY        JSR   ARY_READ
:NEXT         JSR   CHRGOT
              BEQ   :DONE
              JSR   CHKCOM
              BRA   DO_DIM
:DONE         RTS

* ARY_ELEMENT reads the subscripts of array VARNAM, and gives what PTRGET
* gives. ARY_READ, with the carry set, reads them for DIM. They wait on
* the stack, the last on top, each with its high byte on top.

              SECTION
ARY_ELEMENT   CLC
ARY_READ      LDA   #0            ; bit 7 for DIM, and the count below it
              ROR
:SUBSCRIPT    INC
              PHA
              LDA   VARNAM
              PHA
              LDA   VARNAM+1
              PHA
              JSR   MAKINT
              PLA
              STA   VARNAM+1
              PLA
              STA   VARNAM
              PLX
              LDA   FAC+4
              PHA
              LDA   FAC+3
              PHA
              JSR   CHRGOT
              TAY
              TXA
              CPY   #','
              BEQ   :SUBSCRIPT
              STA   DIMFLG
              AND   #$7F
              STA   COUNT
              JSR   CHKCLS
              JMP   ARY_CHOOSE

              SECTION
ARY_CHOOSE    JSR   ARY_FIND
              BIT   DIMFLG
              BMI   :DIM
              BCS   :INDEX
              JSR   ARY_MAKE
:INDEX        JMP   ARY_INDEX
:DIM          LDX   #E_REDIM
              BCS   :ERROR
              JSR   ARY_MAKE
:DROP         PLA
              PLA
              DEC   COUNT
              BNE   :DROP
              RTS
:ERROR        JMP   ERROR

* Pulls the subscripts, and finds that element of the array at LOWTR.

              SECTION
ARY_INDEX     LDY   #4
              LDA   (LOWTR),Y
              CMP   COUNT
              BNE   SUBERR
              STZ   ARY_TOTAL
              STZ   ARY_TOTAL+1
:SUBSCRIPT    JSR   ARY_EXTENT
              PLX
              PLA
              CPX   ARY_FACTOR+1
              BNE   :COMPARED
              CMP   ARY_FACTOR
:COMPARED     BCS   SUBERR
              PHX
              PHA
              JSR   ARY_TIMES
              PLA
              PLX
              JSR   ARY_PLUS
              DEC   COUNT
              BNE   :SUBSCRIPT
              JSR   ARY_ADDRESS
              STA   VARPNT
              STY   VARPNT+1
              RTS
SUBERR        ENTRY $E196
              LDX   #E_SUBSCRIPT
              JMP   ERROR

* Moves Y to the next number of values at LOWTR, and makes it ARY_FACTOR.

              SECTION
ARY_EXTENT    INY
              LDA   (LOWTR),Y
              STA   ARY_FACTOR+1
              INY
              LDA   (LOWTR),Y
              STA   ARY_FACTOR
              RTS

* Gives in Y,A the address of element ARY_TOTAL of the array at LOWTR,
* whose header's last byte is at offset Y. Sets the type from VARNAM.

              SECTION
ARY_ADDRESS   STZ   VALTYP
              LDA   VARNAM
              AND   #$80
              STA   INTFLG
              TAX
              BMI   :INTEGER
              LDA   #5
              BIT   VARNAM+1
              BPL   :SIZED
              DEC   VALTYP
              LDA   #3
              BRA   :SIZED
:INTEGER      LDA   #2
:SIZED        STA   ARY_FACTOR
              STZ   ARY_FACTOR+1
              JSR   ARY_TIMES
              INY
              TYA
              LDX   #0
              JSR   ARY_PLUS
              LDA   LOWTR
              LDX   LOWTR+1
              JSR   ARY_PLUS
              LDY   ARY_TOTAL+1
              LDA   ARY_TOTAL
              RTS

* ARY_TIMES multiplies ARY_TOTAL by ARY_FACTOR, and ARY_PLUS adds X (high)
* and A to it. They keep Y, and fail if it passes 65535.

              SECTION
ARY_TIMES     LDA   ARY_TOTAL
              ORA   ARY_TOTAL+1
              BEQ   ARY_DONE
              LDX   #1
:MOVE         LDA   ARY_TOTAL,X
              STA   ARY_PRODUCT,X
              STZ   ARY_TOTAL,X
              DEX
              BPL   :MOVE
              PHY
              LDY   #16
:BIT          ASL   ARY_TOTAL
              ROL   ARY_TOTAL+1
              BCS   ARY_HUGE
              ASL   ARY_FACTOR
              ROL   ARY_FACTOR+1
              BCC   :NEXT
              LDA   ARY_PRODUCT
              LDX   ARY_PRODUCT+1
              JSR   ARY_PLUS
:NEXT         DEY
              BNE   :BIT
              PLY
ARY_DONE      RTS

ARY_PLUS      CLC
              ADC   ARY_TOTAL
              STA   ARY_TOTAL
              TXA
              ADC   ARY_TOTAL+1
              STA   ARY_TOTAL+1
              BCC   ARY_DONE
ARY_HUGE      JMP   MEMERR

* Points LOWTR at array VARNAM and sets the carry, or else points it at
* STREND and clears the carry.

              SECTION
ARY_FIND      LDX   ARYTAB
              LDA   ARYTAB+1
:ARRAY        STX   LOWTR
              STA   LOWTR+1
              CPX   STREND
              SBC   STREND+1
              BCS   :NONE
              LDY   #1
              LDA   (LOWTR)
              EOR   VARNAM
              BNE   :NEXT
              LDA   (LOWTR),Y
              CMP   VARNAM+1
              BEQ   :DONE
:NEXT         INY
              TXA
              CLC
              ADC   (LOWTR),Y
              TAX
              INY
              LDA   (LOWTR),Y
              ADC   LOWTR+1
              BRA   :ARRAY
:NONE         CLC
:DONE         RTS

* Reads an array's name with no subscripts, and points LOWTR at it.

              SECTION
GETARYPT      ENTRY $F7D9
              JSR   VAR_NAME
              JSR   ARY_FIND
              BCS   :DONE
              LDX   #E_DATA
              JMP   ERROR
:DONE         RTS

* Creates array VARNAM at LOWTR. For DIM, its highest subscripts are on
* the stack, under the return address.

              SECTION
ARY_MAKE      LDA   COUNT
              ASL
              ADC   #4
              JSR   VAR_OFFSET
              JSR   REASON        ; room for the header
              JSR   VAR_LABEL
              STY   ARY_TOTAL
              STZ   ARY_TOTAL+1
              LDY   #4
              LDA   COUNT
              STA   (LOWTR),Y
              STA   CHARAC
:SUBSCRIPT    JSR   ARY_LIMIT
              JSR   ARY_EXTENT
              JSR   ARY_TIMES
              DEC   CHARAC
              BNE   :SUBSCRIPT
              JSR   ARY_ADDRESS
              JSR   REASON
              STA   STREND
              STY   STREND+1
              JMP   ARY_CLEAR

* Stores the next subscript's number of values after offset Y. Keeps Y.

              SECTION
ARY_LIMIT     STY   INDEX
              TSX                 ; Y starts at 4, which skips two
              TXA                 ; return addresses
              CLC
              ADC   INDEX
              TAX
              LDA   #ARY_DEFAULT
              STZ   INDEX
              BIT   DIMFLG
              BPL   :STORE
              LDA   STACK+1,X
              STA   INDEX
              LDA   STACK+2,X
:STORE        INC
              BNE   :LOW
              INC   INDEX
:LOW          INY
              INY
              STA   (LOWTR),Y
              DEY
              LDA   INDEX
              STA   (LOWTR),Y
              DEY
              RTS

* Stores the size of the array from LOWTR to STREND, and zeroes its
* elements.

              SECTION
ARY_CLEAR     LDY   #2
              SEC
              SBC   LOWTR
              STA   (LOWTR),Y
              INY
              LDA   STREND+1
              SBC   LOWTR+1
              STA   (LOWTR),Y
              LDA   COUNT
              ASL
              ADC   #5
              JSR   VAR_OFFSET
              STZ   VARPNT
              TAY
:PAGE         LDA   #0
              LDX   VARPNT+1
              CPX   STREND+1
              BEQ   :LAST
:WHOLE        STA   (VARPNT),Y
              INY
              BNE   :WHOLE
              INC   VARPNT+1
              BRA   :PAGE
:REST         STA   (VARPNT),Y
              INY
:LAST         CPY   STREND
              BNE   :REST
              RTS
