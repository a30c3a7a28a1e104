* Reading a key into A, with its high bit set.
*
* RDKEY    calls the routine in KSW, which is normally KEYIN, with the
*          cursor's column in Y and the character under it in A.
*          RDKEY1 only calls it.
* KEYIN    blinks the cursor until a key comes, counting in RND.
*          Keeps X and Y. KEYIN2 does the same.
* RDCHAR   is RDKEY, but carries out escape codes itself.
* INPORT   takes input from the card in slot A, or from the keyboard
*          if A is 0. SETKBD takes it from the keyboard. Destroys A.

              SECTION TEXT
RDKEY         ENTRY $FD0C
              JSR   KEY_UNDER
RDKEY0        ENTRY $FD10
RDKEY1        ENTRY $FD18
              JMP   (KSW)

              SECTION TEXT
KEYIN         FIXED $FD1B
              JMP   KEY_BLINK

              SECTION TEXT
KEYIN2        ENTRY $FD28
              JMP   KEY_BLINK

              SECTION TEXT
RDCHAR        ENTRY $FD35
              JSR   RDKEY
              CMP   #K_ESCAPE
              BEQ   :ESCAPE
              RTS
:ESCAPE       JSR   RDKEY
              STA   SETINTC3
              JSR   SLOT3_ESCAPE
              BCS   :ESCAPE
              BRA   RDCHAR

              SECTION TEXT
SETKBD        ENTRY $FE89
              LDA   #0
INPORT        ENTRY $FE8B
              JMP   KEY_HOOK

              SECTION TEXT
KEY_BLINK     PHX
              PHY
              JSR   KEY_UNDER
              PHA
              LDX   #K_DELETE     ; which looks like a chequerboard
:SWAP         JSR   TEXT_GET
              PHA
              TXA
              JSR   TEXT_PUT
              PLX
              JSR   KEY_POLL
              BPL   :SWAP
              PLA
              JSR   TEXT_PUT
              PLY
              PLX
KEY_TAKE      LDA   KBD
              STA   KBDSTRB
              RTS

* Waits for a key, or for a quarter of a second. N is set for a key.

              SECTION TEXT
KEY_POLL      INC   RND
              BEQ   :SLOW
              BIT   KBD
              BPL   KEY_POLL
              RTS
:SLOW         INC   RND+1
              LDA   RND+1
              AND   #$3F
              BNE   KEY_POLL
              RTS

* Gives the cursor's column in Y, and the screen code there in A.

              SECTION TEXT
KEY_UNDER     JSR   CUR_COLUMN
              TAY
              JMP   TEXT_GET

* Control-S stops output until the next key, which is dropped unless
* it is Control-C. Destroys A.

              SECTION TEXT
KEY_PAUSE     LDA   #K_PAUSE
              CMP   KBD
              BNE   :DONE
              STA   KBDSTRB
:WAIT         BIT   KBD
              BPL   :WAIT
              LDA   #K_BREAK
              CMP   KBD
              BNE   KEY_DROP
:DONE         RTS
KEY_DROP      STA   KBDSTRB
              RTS

* Makes a lower-case letter in A a capital.

              SECTION MONITOR
KEY_UPPER     CMP   #"z"+1
              BCS   :DONE
              CMP   #"a"
              BCC   :DONE
              SBC   #"a"-"A"
:DONE         RTS

              SECTION MONITOR
KEY_HOOK      STZ   KSW
              AND   #7
              BNE   :CARD
              LDA   #<KEYIN
              STA   KSW
              LDA   #>KEYIN
:CARD         ORA   #$C0          ; which leaves KEYIN's page as it is
              STA   KSW+1
              RTS
