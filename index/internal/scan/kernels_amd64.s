#include "go_asm.h"
#include "textflag.h"

// Both loops end on a vector that overlaps the one before, so neither reads past its data.

// func findAVX2(p *probe, data *byte, places int) int
TEXT ·findAVX2(SB), NOSPLIT, $0-32
	MOVQ p+0(FP), AX
	MOVQ data+8(FP), SI
	MOVQ places+16(FP), DX
	SUBQ $32, DX
	MOVQ probe_offset+0(AX), R8
	MOVQ probe_offset+8(AX), R9
	MOVQ probe_offset+16(AX), R10
	ADDQ SI, R8
	ADDQ SI, R9
	ADDQ SI, R10
	VPBROADCASTB probe_want+0(AX), Y0
	VPBROADCASTB probe_want+1(AX), Y1
	VPBROADCASTB probe_want+2(AX), Y2
	VPBROADCASTB probe_mask+0(AX), Y3
	VPBROADCASTB probe_mask+1(AX), Y4
	VPBROADCASTB probe_mask+2(AX), Y5
	XORQ CX, CX

loop:
	VPOR      (R8)(CX*1), Y3, Y6
	VPOR      (R9)(CX*1), Y4, Y7
	VPOR      (R10)(CX*1), Y5, Y8
	VPCMPEQB  Y6, Y0, Y6
	VPCMPEQB  Y7, Y1, Y7
	VPCMPEQB  Y8, Y2, Y8
	VPAND     Y6, Y7, Y6
	VPAND     Y6, Y8, Y6
	VPMOVMSKB Y6, BX
	TESTL     BX, BX
	JNZ       found
	CMPQ      CX, DX
	JEQ       none
	ADDQ      $32, CX
	CMPQ      CX, DX
	JLE       loop
	MOVQ      DX, CX
	JMP       loop

found:
	BSFL BX, BX
	ADDQ BX, CX
	MOVQ CX, ret+24(FP)
	VZEROUPPER
	RET

none:
	MOVQ $-1, ret+24(FP)
	VZEROUPPER
	RET

// A byte is an ID byte when the entries for its two nibbles share a bit: 1 is '-', 2 a digit, 4 '_', 8 a to f.
DATA lowNibble<>+0(SB)/8, $0x020a0a0a0a0a0a02
DATA lowNibble<>+8(SB)/8, $0x0400010000000202
GLOBL lowNibble<>(SB), RODATA|NOPTR, $16
DATA highNibble<>+0(SB)/8, $0x0008040002010000
DATA highNibble<>+8(SB)/8, $0
GLOBL highNibble<>(SB), RODATA|NOPTR, $16
DATA nibbleMask<>+0(SB)/1, $0x0f
GLOBL nibbleMask<>(SB), RODATA|NOPTR, $1

// func findIDBlockAVX2(data *byte, length int) int
TEXT ·findIDBlockAVX2(SB), NOSPLIT, $0-24
	MOVQ           data+0(FP), SI
	MOVQ           length+8(FP), DX
	SUBQ           $32, DX
	VBROADCASTI128 lowNibble<>(SB), Y0
	VBROADCASTI128 highNibble<>(SB), Y1
	VPBROADCASTB   nibbleMask<>(SB), Y2
	VPXOR          Y3, Y3, Y3
	XORQ           CX, CX

loop:
	VMOVDQU   (SI)(CX*1), Y4
	VPSRLW    $4, Y4, Y5
	VPAND     Y2, Y5, Y5
	VPSHUFB   Y4, Y0, Y4
	VPSHUFB   Y5, Y1, Y5
	VPAND     Y4, Y5, Y4
	VPCMPEQB  Y4, Y3, Y4
	VPMOVMSKB Y4, BX
	TESTL     $0xffff, BX
	JZ        found
	SHRL      $16, BX
	JZ        foundHigh
	CMPQ      CX, DX
	JEQ       none
	ADDQ      $32, CX
	CMPQ      CX, DX
	JLE       loop
	MOVQ      DX, CX
	JMP       loop

foundHigh:
	ADDQ $16, CX

found:
	MOVQ CX, ret+16(FP)
	VZEROUPPER
	RET

none:
	MOVQ $-1, ret+16(FP)
	VZEROUPPER
	RET
