//! Source and the bytes that it must give.

use crate::assert_bytes;

#[test]
fn addressing_modes() {
    assert_bytes(&[
        (
            " LDA $10\n LDA $10,X\n LDA $10,Y\n LDX $10,Y",
            "A5 10 B5 10 B9 10 00 B6 10",
        ),
        (
            " lda ($10,x)\n lda ($10),y\n lda ($10)",
            "A1 10 B1 10 B2 10",
        ),
        (
            " JMP $10\n JMP ($10)\n JMP ($10,X)",
            "4C 10 00 6C 10 00 7C 10 00",
        ),
        (
            " LDA: $08\n LDA |$08\n LDA !$08,X\n LDA <$1234",
            "AD 08 00 AD 08 00 BD 08 00 A5 34",
        ),
        (
            " ASL\n ASL A\n INC ;comment\n BRK\n BRK $99",
            "0A 0A 1A 00 00 99",
        ),
        ("A = 5\n ASL A", "06 05"),
        (" BLT *\n BGE *+129\n BRA *-126", "90 FE B0 7F 80 80"),
        (" INA\n DEA one less", "1A 3A"),
        (" JSR -151", "20 69 FF"),
        (" LDA $1234,X+1", "BD 34 12"),
    ]);
}

#[test]
fn expressions() {
    assert_bytes(&[
        (
            " DB 1+2*3,7.8,7!1,$FF&$1F,-1,%1010_0101",
            "09 0F 06 1F FF A5",
        ),
        (
            " DB {1+2*3},{1+2}*3,2*{3+4},{2*3&1},{1+1=2}",
            "07 09 0E 02 01",
        ),
        (" DB 1<2,1>2,3=3,3#3", "01 00 01 00"),
        (" DB <$1234,>$1234+$100,#/$1234,^$123456", "34 13 12 12"),
        (" DB \"A\",'A',\"A+1,\",\",' ',';", "C1 41 C2 AC 20 3B"),
        (
            " DA \"AB\",'C1'+1\n DB >'AB','A,'B'",
            "C1 C2 44 31 42 41 42",
        ),
        (" DA *,**2", "00 60 00 C0"),
        (" DB -5/$100,-6/3,-1/-1,5/-1", "FF FE 01 00"),
    ]);
}

#[test]
fn fields() {
    assert_bytes(&[
        (" LDA #1 load one\n RTS done", "A9 01 60"),
        ("L;c\n LDA #1;c\n RTS;c\n  * c\n ; c", "A9 01 60"),
        ("SIZE=4\nLOOP: LDA #SIZE\n BNE LOOP", "A9 04 D0 FC"),
        ("\u{A0}LDA\u{A0}\u{A0}#1", "A9 01"),
        (
            " LDA #'2' + $80\n LDA $10, X\n LDA ( $10 ), Y",
            "A9 B2 B5 10 B1 10",
        ),
        (" DB 1, 2,  3,\n DB 9 -1 ; c", "01 02 03 08"),
        (
            " JMP * forever\n LDA #1 - the first one\n LDX #22 , x start",
            "4C 00 60 A9 01 A2 16",
        ),
        (
            " LDA $10 + 1+ 2+ 3 ; c\n CMP #'+ plus\n CMP #', comma\n DB 'A'+ 1",
            "A5 16 C9 2B C9 2C 42",
        ),
        (" DO 1 = 2\n NOP\n FIN\n RTS", "60"),
    ]);
}

#[test]
fn data() {
    assert_bytes(&[
        (
            " DA $1234\n DDB $1234\n ADR $123456\n ADRL 1",
            "34 12 12 34 56 34 12 01 00 00 00",
        ),
        (" HEX 0102,0a,$FF", "01 02 0A FF"),
        (" DS 2\n DS 1,$EA\n DS 0", "00 00 EA"),
        (" DS \\\n ORG $60FE\n DS \\,1", "01 01"),
        (" HEX 010203\n DS -2\n DA *", "01 01 60"),
        (" HEX 0F11\n CHK", "0F 11 1E"),
    ]);
}

#[test]
fn strings() {
    assert_bytes(&[
        (" ASC \"A;\",8D,'a b'00", "C1 BB 8D 61 20 62 00"),
        (" ASC !A!\n ASC /A\"/", "C1 41 22"),
        (" DCI 'AB'\n DCI \"AB\",00", "41 C2 C1 42 00"),
        (" INV \"A1a\"\n FLS \"A1\"", "01 31 61 41 71"),
        (
            " ASC 'A',$8D,$00\n ASC $0D,'B',$00 ; $\n ASC $BE$",
            "41 8D 00 0D 42 00 C2 C5",
        ),
        (" REV 'AB'", "42 41"),
        (
            " STR 'A',0D,'B',00\n STRL 'A'\n STR ''",
            "03 41 0D 42 00 01 00 41 00",
        ),
    ]);
}

#[test]
fn labels() {
    assert_bytes(&[
        (
            "ONE BNE :X\n:X NOP\nTWO BNE :X\nN = 1\n NOP\n:X",
            "D0 00 EA D0 01 EA",
        ),
        ("]L DEX\n BNE ]L\n]L DEY\n BNE ]L", "CA D0 FD 88 D0 FD"),
        (" BEQ ]RTS\n]RTS RTS\n]RTS RTS", "F0 00 60 60"),
        (
            " LDA LATER\nEND RTS\nLATER = SIZE\nSIZE = END-$6000",
            "A5 02 60",
        ),
        ("ok? = 1\nOK? = 2\n DB ok?,OK?", "01 02"),
        (
            "80STORE = $C000\nA$ STA 80STORE+1\n BNE A$\n BEQ 1ST\n1ST",
            "8D 01 C0 D0 FB F0 00",
        ),
        (" CAS IN\nLoop JMP LOOP", "4C 00 60"),
        ("KEY = $C000\nKEY = $C000\n DA KEY", "00 C0"),
        (" VAR 1;2\n DB ]2,]1", "02 01"),
    ]);
}

#[test]
fn a_long_chain_of_equates_may_look_ahead() {
    let chain: Vec<_> = (0..100).map(|n| format!("E{n} = E{}+1", n + 1)).collect();
    assert_bytes(&[(&format!(" LDA E0\n{}\nE100 = 1", chain.join("\n")), "A5 65")]);
}

#[test]
fn an_equate_brings_its_number_sign_along() {
    assert_bytes(&[
        (
            " CPX K\nK = #$10\nJ = K+1\n LDA #K\n LDA J+1",
            "E0 10 A9 10 A9 12",
        ),
        (
            "K = #$10\n]V = #1\n LDA K,X\n STA K\n LDA (K)\n LDA 1+K\n LDA ]V",
            "B5 10 85 10 B2 10 A5 11 A5 01",
        ),
    ]);
}

#[test]
fn origins() {
    assert_bytes(&[
        (
            " NOP\nFROM ORG $300\nTO DA FROM,TO\n ORG\n DA *",
            "EA 01 60 00 03 05 60",
        ),
        (" ORG $300\n NOP\n ORG\n DA *", "EA 01 60"),
        (
            "HERE DUM $10\nONE DS 2\n DUMMY $20\n DA 0\nTWO DEND\n DB ONE,TWO\n DA HERE",
            "10 22 00 60",
        ),
        (" ORG $FFFE\n DA 1\n ERR *-$10000", "01 00"),
        (" NOP\n END\n not source", "EA"),
    ]);
}

#[test]
fn conditions() {
    assert_bytes(&[
        (
            " DO 0\n DO 1\n DB 1\n ELSE\n DB 2\n FIN\n ELSE\n DB 3\n FIN",
            "03",
        ),
        (
            " DO 0\n PUT NOWHERE\n DO UNKNOWN\n FIN\nL junk\n FIN\nL RTS",
            "60",
        ),
        (" DO LATER\n NOP\n FIN\nLATER = 1", "EA"),
        (" MX %11\n IF MX/2\n NOP\n FIN", "EA"),
        (
            "LIST KBD 'List it?'\n DO LIST\n NOP\n FIN\nN = 2\nN KBD\n DB N",
            "02",
        ),
    ]);
}

#[test]
fn macros() {
    assert_bytes(&[
        (
            "M MAC\n DB ]0,]2\n <<<\n M 1;2\n m 3;4;5\n >>> M.6;7\n PMC M 8;9",
            "02 02 03 04 02 07 02 09",
        ),
        (
            "M MAC\n ASC ]1\n DB ]2\n EOM\n M 'a; b';#';",
            "61 3B 20 62 3B",
        ),
        (
            "M MAC\n IF #=]1\n LDX ]1/$100\n ELSE\n LDX ]1+1\n FIN\n <<<\n M #$1234\n M $10",
            "A2 12 A6 11",
        ),
        (
            "M MAC\n BNE SKIP\n NOP\nSKIP <<<\n M\n M",
            "D0 01 EA D0 01 EA",
        ),
        (
            "M MAC\n BNE ]SKIP\n NOP\n]SKIP <<<\n M\n M",
            "D0 01 EA D0 01 EA",
        ),
        (
            "GO MAC\n BNE ]1\n <<<\nM MAC\n GO :IN\n:IN GO ]1\n <<<\nA1 M :OUT\n NOP\n:OUT",
            "D0 00 D0 01 EA",
        ),
        (
            "BEGIN MAC\n]TOP = *\n <<<\nAGAIN MAC\n BNE ]TOP\n <<<\n BEGIN\n DEX\n AGAIN",
            "CA D0 FD",
        ),
        (
            "BOTH MAC\n INX\nONE MAC\n INY\n <<<\n BOTH\n ONE",
            "E8 C8 C8",
        ),
        (" DO 0\nM MAC\n NOP\n <<<\n FIN\n M", "EA"),
        (
            " DO 1\nM MAC\n DB 1\n <<<\n ELSE\nM MAC\n DB 2\n <<<\n FIN\n M",
            "01",
        ),
        (" M\nM MAC\n NOP\n <<<", "EA"),
        (
            "PHX MAC\n TXA\n PHA\n <<<\nHex MAC\n HEX ]1\n <<<\n PHX\n Hex 01",
            "8A 48 01",
        ),
        (
            "BYTE MAC\n]1 = ]N\n]N = ]N+1\n <<<\n]N = 6\n BYTE X1\n BYTE X2\n DB X1,X2",
            "06 07",
        ),
    ]);
}

#[test]
fn loops() {
    assert_bytes(&[
        (
            "]N = 0\n LUP 2\n LUP 2\n DB ]N\n]N = ]N+1\n --^\n DB $FF\n --^",
            "00 01 FF 02 03 FF",
        ),
        (" LUP 0\n NOP\nAFTER --^\n DA AFTER", "00 60"),
        (" LUP 2\nL@ DB '@' ; @\n --^\n DA LB", "40 40 01 60"),
        (
            " LUP 2\n BEQ W\nW DEX\n:X BNE W\nV BNE :X\n:X\n --^\n DA W",
            "F0 00 CA D0 FD D0 00 F0 00 CA D0 FD D0 00 02 60",
        ),
        (
            " LUP 2\n LUP 2\nW DB W\n --^\n DB W\n --^",
            "00 01 00 03 04 03",
        ),
        (" LUP 2\n:W DEX\n BNE :W\n --^", "CA D0 FD CA D0 FD"),
        ("M MAC\n LUP ]1\n DB ]2\n --^\n <<<\n M 2;7", "07 07"),
    ]);
}

#[test]
fn listing_and_output_directives_give_no_bytes() {
    let source = " XC\n LST OFF\n TR ON\n EXP OFF\n CYC\n TTL \"A B\"\n TYP $06\n DSK A\n NOP\n USR $A9,1,*-X\n SAV /V/A";
    assert_bytes(&[(source, "EA")]);
}

/// The bytes are Merlin32's, but for the macro's and the lines with a bare comment, which it
/// refuses.
#[test]
fn habits_of_other_merlins() {
    assert_bytes(&[
        (
            "T = $10\n LDA T + 1\n ADC T +3\n LDA T *2",
            "A5 11 65 13 A5 20",
        ),
        (" LDA # 1\n LDA #> $1234", "A9 01 A9 12"),
        (" STR \"HI\"+#$8D", "03 C8 C9 8D"),
        (" DCI \"HI\"+$8D", "C8 C9 0D"),
        (
            " ASC \"A\",#$8D,\"B\"+'C'+#$01+#$02 ;end",
            "C1 8D C2 43 01 02",
        ),
        (" ASC +A+,#B#", "41 C2"),
        (" DFB 1, 2, 3 the table", "01 02 03"),
        (" LDA $10 ,X the entry", "B5 10"),
        (
            "HOP MAC\n BCS OUT\nOUT DEY\n BNE OUT\nOUT EOM\n HOP",
            "B0 03 88 D0 00",
        ),
    ]);
}

#[test]
fn a_label_in_nested_loops_is_that_of_the_innermost_turn() {
    assert_bytes(&[(
        " LUP 2\n LUP 1\n BNE L\n LUP 2\nL DFB L\n --^\n --^\n --^",
        "D0 00 02 03 D0 00 06 07",
    )]);
}
