#include "go_asm.h"
#include "textflag.h"
#include "idbytes_amd64.h"

// No loop reads past its data: where less than a vector is left, the last one overlaps the one before.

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
	ADDQ      $32, CX
	CMPQ      CX, DX
	JLE       loop
	SUBQ      $32, CX
	CMPQ      CX, DX
	JEQ       none
	MOVQ      DX, CX
	JMP       loop

found:
	TZCNTL BX, BX
	ADDQ BX, CX
	MOVQ CX, ret+24(FP)
	VZEROUPPER
	RET

none:
	MOVQ $-1, ret+24(FP)
	VZEROUPPER
	RET

// OTHERS sets a bit of BX for each of the 32 bytes at place that is not an ID byte.
#define OTHERS(place) \
	VMOVDQU (SI)(place*1), Y4 \
	OTHERS_OF_Y4

// A run of 32 cannot lie inside a vector that has another byte, so only runs across vectors are measured.
// R8 is the length of the run that reaches CX.
//
// func idRunAVX2(data *byte, length int) (start, end int)
TEXT ·idRunAVX2(SB), NOSPLIT, $0-32
	MOVQ           data+0(FP), SI
	MOVQ           length+8(FP), DX
	SUBQ           $32, DX
	LOAD_ID_TABLES
	XORQ           CX, CX
	XORQ           R8, R8

loop:
	OTHERS(CX)
	TZCNTL BX, R9
	ADDQ   R8, R9
	CMPQ   R9, $32
	JGE    long
	LZCNTL BX, R8

next:
	ADDQ $32, CX
	CMPQ CX, DX
	JLE  loop

	// Drop the bytes that were seen already, and end the run where the data ends.
	OTHERS(DX)
	BTSQ   $32, BX
	MOVQ   CX, R10
	SUBQ   DX, R10
	SHRXQ  R10, BX, BX
	TZCNTQ BX, R9
	ADDQ   R8, R9
	CMPQ   R9, $32
	JGE    found
	MOVQ   $-1, start+16(FP)
	MOVQ   $-1, end+24(FP)
	VZEROUPPER
	RET

long:
	TESTL BX, BX
	JNZ   found
	MOVQ  R9, R8
	JMP   next

found:
	SUBQ R8, CX
	MOVQ CX, start+16(FP)
	ADDQ R9, CX
	MOVQ CX, end+24(FP)
	VZEROUPPER
	RET

DATA oddBytes<>+0(SB)/3, $"\x1b[m"
GLOBL oddBytes<>(SB), RODATA|NOPTR, $3

// func skipEvenAVX2(data *byte, length int) int
TEXT ·skipEvenAVX2(SB), NOSPLIT, $0-24
	MOVQ         data+0(FP), SI
	MOVQ         length+8(FP), DX
	VPBROADCASTB oddBytes<>+0(SB), Y0
	VPBROADCASTB oddBytes<>+1(SB), Y1
	VPBROADCASTB oddBytes<>+2(SB), Y2
	VPXOR        Y3, Y3, Y3
	XORQ         CX, CX

loop:
	PREFETCHT0 1024(SI)(CX*1)
	VMOVDQU    (SI)(CX*1), Y4
	VPCMPEQB   2(SI)(CX*1), Y2, Y5
	VPCMPEQB   3(SI)(CX*1), Y2, Y6
	VPOR       Y5, Y6, Y5
	VPCMPEQB   Y4, Y1, Y6
	VPAND      Y5, Y6, Y5
	VPXOR      Y4, Y0, Y6
	VPMINUB    Y4, Y6, Y6
	VPCMPEQB   Y6, Y3, Y6
	VPOR       Y5, Y6, Y5
	VPTEST     Y5, Y5
	JNZ        done
	ADDQ       $32, CX
	CMPQ       CX, DX
	JLT        loop

done:
	MOVQ CX, ret+16(FP)
	VZEROUPPER
	RET

// func Prefetch(data []byte)
TEXT ·Prefetch(SB), NOSPLIT, $0-24
	MOVQ       data_base+0(FP), SI
	PREFETCHT0 (SI)
	PREFETCHT0 64(SI)
	PREFETCHT0 128(SI)
	PREFETCHT0 192(SI)
	PREFETCHT0 256(SI)
	PREFETCHT0 320(SI)
	RET
