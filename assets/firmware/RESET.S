* Reset and power-on.
*
* RESET    selects 40-column text, the keyboard and the screen. Then
*          it goes where SOFTEV points, if PWREDUP is its check byte
*          and Open Apple is up, and otherwise to PWRUP.
* PWRUP    clears the screen, sets BRKV and SOFTEV, and boots.
* OLDRST   selects what RESET does, and goes to the * prompt.
* SETPWRC  sets PWREDUP to SOFTEV's check byte. Destroys A.
* Cycles: about 20,000 from power-on to READY.

              SECTION MONITOR
RESET         FIXED $FA62
              JMP   START_RESET

              SECTION MONITOR
OLDRST        ENTRY $FF59
              JSR   START_PLAIN
              JMP   MON

              SECTION MONITOR
SETPWRC       ENTRY $FB6F
              LDA   #$A5
              EOR   SOFTEV+1
              STA   PWREDUP
              RTS

              SECTION MONITOR
START_PLAIN   CLD
              JSR   START_NARROW
              JSR   SETNORM
              JMP   INIT

* Turns slot 3's firmware off.

              SECTION MONITOR
START_NARROW  STA   CLRALTCHAR
              STA   CLR80COL
              STA   CLR80STORE
              LDA   #$FF
              STA   VMODE
              JSR   SETKBD
              JMP   SETVID

              SECTION
START_RESET   STA   SETAN3
              STA   SETAN2
              STA   CLRAN1
              STA   CLRAN0
              STA   CLRROM
              JSR   START_PLAIN
              BIT   OPENAPPLE
              BMI   PWRUP
              LDA   PWREDUP
              EOR   SOFTEV+1
              CMP   #$A5
              BNE   PWRUP
              STA   KBDSTRB
              LDA   SOFTEV+1
              EOR   #>BASIC_COLD
              ORA   SOFTEV
              BEQ   :BASIC
              JMP   (SOFTEV)
:BASIC        JMP   BOOT_BASIC

PWRUP         ENTRY $FAA6
              LDX   #$FF
              TXS
              JSR   HOME
              LDX   #4
:VECTOR       LDA   START_PAGE3-1,X
              STA   BRKV-1,X
              DEX
              BNE   :VECTOR
              JSR   SETPWRC
              TXA
              TAY

* A program that is opened without a disk starts from here.

READY         JSR   APPLEII
              LDA   #<BASIC_COLD
              JSR   BOOT_SETRESET
              LDA   #$C8          ; one above slot 7
              STA   SLOTPTR+1
              STZ   SLOTPTR
              JMP   SLOOP

              SECTION
START_PAGE3   DA    OLDBRK        ; BRKV
              DA    MON           ; SOFTEV
