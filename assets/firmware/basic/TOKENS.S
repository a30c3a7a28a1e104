* The tokens that stand for keywords in a stored program, and the tables
* that they index. Utilities read the tables, so each is at Applesoft's
* address and in its form.

T_FOR         =     $81
T_DATA        =     $83
T_GOTO        =     $AB
T_GOSUB       =     $B0
T_REM         =     $B2
T_PRINT       =     $BA
T_TAB         =     $C0           ; the first that is not a statement
T_TO          =     $C1
T_FN          =     $C2
T_SPC         =     $C3
T_THEN        =     $C4
T_AT          =     $C5
T_NOT         =     $C6
T_STEP        =     $C7
T_PLUS        =     $C8           ; the first operator
T_MINUS       =     $C9
T_GREATER     =     $CF
T_EQUAL       =     $D0
T_SGN         =     $D2           ; the first function
T_SCRN        =     $D7
T_SQR         =     $DA
T_LEN         =     $E3
T_LEFT        =     $E8
T_UNUSED      =     $EB

* Each statement's address, less one for RTS.

              SECTION
TOK_STATEMENT FIXED $D000
              DA    DO_END-1,DO_FOR-1,DO_NEXT-1,DATA-1
              DA    DO_INPUT-1,DO_DEL-1,DO_DIM-1,DO_READ-1
              DA    BASICGR-1,BASICTEXT-1,DO_PR-1,DO_IN-1
              DA    DO_CALL-1,DO_PLOT-1,DO_HLIN-1,DO_VLIN-1
              DA    HGR2-1,HGR-1,DO_HCOLOR-1,DO_HPLOT-1
              DA    DO_DRAW-1,DO_XDRAW-1,DO_HTAB-1,HOME-1
              DA    DO_ROT-1,DO_SCALE-1,DO_SHLOAD-1,DO_TRACE-1
              DA    DO_NOTRACE-1,DO_NORMAL-1,DO_INVERSE-1,DO_FLASH-1
              DA    DO_COLOR-1,DO_POP-1,DO_VTAB-1,DO_HIMEM-1
              DA    DO_LOMEM-1,DO_ONERR-1,RESUME-1,DO_RECALL-1
              DA    DO_STORE-1,DO_SPEED-1,LET-1,GOTO-1
              DA    DO_RUN-1,DO_IF-1,RESTOR-1,AMPERV-1
              DA    DO_GOSUB-1,DO_RETURN-1,DO_REM-1,DO_STOP-1
              DA    DO_ON-1,DO_WAIT-1,DO_LOAD-1,DO_SAVE-1
              DA    DO_DEF-1,DO_POKE-1,DO_PRINT-1,DO_CONT-1
              DA    DO_LIST-1,DO_CLEAR-1,DO_GET-1,DO_NEW-1

* Each function's address.

TOK_FUNCTION  DA    SGN,INT,ABS,USRJMP
              DA    FN_FRE,FN_SCRN,FN_PDL,FN_POS
              DA    SQR,FN_RND,LOG,EXP
              DA    COS,SIN,TAN,ATN
              DA    FN_PEEK,FN_LEN,FN_STR,FN_VAL
              DA    FN_ASC,FN_CHR,FN_LEFT,FN_RIGHT
              DA    FN_MID

* The keywords, from token $80 on. Bit 7 marks each one's last letter.

              SECTION
TOK_KEYWORD   FIXED $D0D0
              DCI   'END'         ; $80
              DCI   'FOR'
              DCI   'NEXT'
              DCI   'DATA'
              DCI   'INPUT'
              DCI   'DEL'
              DCI   'DIM'
              DCI   'READ'
              DCI   'GR'          ; $88
              DCI   'TEXT'
              DCI   'PR#'
              DCI   'IN#'
              DCI   'CALL'
              DCI   'PLOT'
              DCI   'HLIN'
              DCI   'VLIN'
              DCI   'HGR2'        ; $90
              DCI   'HGR'
              DCI   'HCOLOR='
              DCI   'HPLOT'
              DCI   'DRAW'
              DCI   'XDRAW'
              DCI   'HTAB'
              DCI   'HOME'
              DCI   'ROT='        ; $98
              DCI   'SCALE='
              DCI   'SHLOAD'
              DCI   'TRACE'
              DCI   'NOTRACE'
              DCI   'NORMAL'
              DCI   'INVERSE'
              DCI   'FLASH'
              DCI   'COLOR='      ; $A0
              DCI   'POP'
              DCI   'VTAB'
              DCI   'HIMEM:'
              DCI   'LOMEM:'
              DCI   'ONERR'
              DCI   'RESUME'
              DCI   'RECALL'
              DCI   'STORE'       ; $A8
              DCI   'SPEED='
              DCI   'LET'
              DCI   'GOTO'
              DCI   'RUN'
              DCI   'IF'
              DCI   'RESTORE'
              DCI   '&'
              DCI   'GOSUB'       ; $B0
              DCI   'RETURN'
              DCI   'REM'
              DCI   'STOP'
              DCI   'ON'
              DCI   'WAIT'
              DCI   'LOAD'
              DCI   'SAVE'
              DCI   'DEF'         ; $B8
              DCI   'POKE'
              DCI   'PRINT'
              DCI   'CONT'
              DCI   'LIST'
              DCI   'CLEAR'
              DCI   'GET'
              DCI   'NEW'
              DCI   'TAB('        ; $C0
              DCI   'TO'
              DCI   'FN'
              DCI   'SPC('
              DCI   'THEN'
              DCI   'AT'
              DCI   'NOT'
              DCI   'STEP'
              DCI   '+'           ; $C8
              DCI   '-'
              DCI   '*'
              DCI   '/'
              DCI   '^'
              DCI   'AND'
              DCI   'OR'
              DCI   '>'
              DCI   '='           ; $D0
              DCI   '<'
              DCI   'SGN'
              DCI   'INT'
              DCI   'ABS'
              DCI   'USR'
              DCI   'FRE'
              DCI   'SCRN('
              DCI   'PDL'         ; $D8
              DCI   'POS'
              DCI   'SQR'
              DCI   'RND'
              DCI   'LOG'
              DCI   'EXP'
              DCI   'COS'
              DCI   'SIN'
              DCI   'TAN'         ; $E0
              DCI   'ATN'
              DCI   'PEEK'
              DCI   'LEN'
              DCI   'STR$'
              DCI   'VAL'
              DCI   'ASC'
              DCI   'CHR$'
              DCI   'LEFT$'       ; $E8
              DCI   'RIGHT$'
              DCI   'MID$'
              DFB   0
