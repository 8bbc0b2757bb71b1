/* The values of MODE in indexed.cl. */
#ifndef WF_CL_MOVE_SHARED_H
#define WF_CL_MOVE_SHARED_H

typedef int mode;
#define RESOLVE 0
#define GATHER 1
#define ASSIGN 2
#define ADD 3
#define ADD_ATOMICALLY 4

#endif
