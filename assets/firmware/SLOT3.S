* The ways into the 80-column firmware, which appears as a card in
* slot 3. Its ID bytes are at $C305, $C307, $C30B and $C30C.
*
* SLOT3    turns on 80 columns, clears the screen, points CSW and KSW
*          at the next two, and prints A.
* BASICOUT prints A, obeying the control codes in TERMINAL.
* BASICIN  reads a key into A, showing a solid cursor.
*
* All keep X and Y, and work with the language card switched in.

              SECTION SLOT3
SLOT3         FIXED $C300
              JMP   SLOT3_START

              SECTION SLOT3
BASICIN       FIXED $C305
              SEC
              DFB   $89           ; BIT #, to pass over the CLC
BASICOUT      FIXED $C307
              CLC
              JMP   SLOT3_BASIC

              DFB   $01,$88       ; an 80-column card, with these for Pascal:
              DFB   <PINIT,<PREAD3,<PWRITE,<PSTATUS

AUXMOVE       FIXED $C311
              JMP   AUX_MOVE
XFER          FIXED $C314
              JMP   AUX_XFER

* Sets X to the place of job ]1 in SLOT3_JOBS.

JOB           MAC
              LDX   #]1-SLOT3_JOBS
              <<<

SLOT3_START   PHX
              JOB   JOB_START
              BRA   SLOT3_RUN

SLOT3_ESCAPE  PHX
              JOB   JOB_ESCAPE
              BRA   SLOT3_RUN

SLOT3_BASIC   PHX
              JOB   JOB_PRINT
              BCC   SLOT3_RUN
              JOB   JOB_READ
SLOT3_RUN     PHY
              JSR   SLOT3_CALL
              PLY
              PLX
              ORA   #0
              RTS

* Pascal's four, which are described in PASCAL.

PINIT         JOB   JOB_PINIT
              BRA   SLOT3_PASCAL
PREAD3        JOB   JOB_PREAD
              BRA   SLOT3_PASCAL
PWRITE        JOB   JOB_PWRITE
SLOT3_PASCAL  JSR   SLOT3_CALL
              LDX   #0            ; no error
              RTS
PSTATUS       JMP   PAS_STATUS

* Does job X with the ROM switched in, since the jobs use the text
* routines at $F800. Passes A both ways, and the carry back.

SLOT3_CALL    BIT   RD80STORE
              BPL   :CARD
              STA   TXTPAGE1      ; where VMODE and OURCH are
:CARD         BIT   RDLCRAM
              BPL   :JOB
              LDY   RDLCBNK2
              PHY
              STA   LCROM
              JSR   :JOB
              STA   LCBANK2
              PLY
              BMI   :DONE
              STA   LCBANK1
:DONE         RTS
:JOB          JMP   (SLOT3_JOBS,X)

SLOT3_JOBS
JOB_START     DA    TERM_START
JOB_PRINT     DA    TERM_PRINT
JOB_READ      DA    TERM_READ
JOB_ESCAPE    DA    ESC_OBEY
JOB_PINIT     DA    PAS_INIT
JOB_PREAD     DA    PAS_READ
JOB_PWRITE    DA    PAS_WRITE
