#include "textflag.h"

#define BROADCAST(byte, X, Y) \
	MOVL         $(byte), AX; \
	VMOVD        AX, X;       \
	VPBROADCASTB X, Y

// A range is tested by moving its first byte to -128, and one signed comparison.
#define DIGITS(back, Y) \
	VPADDB   -back(SI)(CX*1), Y8, Y; \
	VPCMPGTB Y, Y9, Y

#define LETTERS(back, Y) \
	VPOR     -back(SI)(CX*1), Y10, Y; \
	VPADDB   Y, Y11, Y;               \
	VPCMPGTB Y, Y12, Y

// func blankNumbersAVX2(dst, text *byte, length int)
TEXT ·blankNumbersAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ text+8(FP), SI
	MOVQ length+16(FP), DX
	SUBQ $32, DX
	BROADCAST(0x80-0x30, X8, Y8)
	BROADCAST(0x80+10, X9, Y9)
	BROADCAST(0x20, X10, Y10)
	BROADCAST(0x80-0x61, X11, Y11)
	BROADCAST(0x80+26, X12, Y12)
	BROADCAST(0x0f, X13, Y13)
	XORQ CX, CX

loop:
	PREFETCHT0 2048(SI)(CX*1)
	DIGITS(0, Y0)
	DIGITS(1, Y1)
	DIGITS(2, Y2)
	DIGITS(3, Y3)
	DIGITS(4, Y4)
	LETTERS(1, Y5)
	LETTERS(2, Y6)
	LETTERS(3, Y7)

	// Y5, Y6, Y7: a name's letter stands one, two or three bytes back.
	VPANDN Y5, Y2, Y5
	VPANDN Y6, Y3, Y6
	VPANDN Y7, Y4, Y7

	// Y5: such a letter stands before, with only digits between.
	VPAND Y7, Y2, Y7
	VPOR  Y7, Y6, Y6
	VPAND Y6, Y1, Y6
	VPOR  Y6, Y5, Y5

	VPANDN  Y0, Y5, Y0
	VPAND   Y0, Y13, Y0
	VPANDN  (SI)(CX*1), Y0, Y0
	VMOVDQU Y0, (DI)(CX*1)

	// The last vector overlaps the one before.
	CMPQ    CX, DX
	JEQ     done
	ADDQ    $32, CX
	CMPQ    CX, DX
	CMOVQGT DX, CX
	JMP     loop

done:
	VZEROUPPER
	RET
