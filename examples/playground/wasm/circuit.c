#include "glue.h"

#include "common/circuit.h"

kw_track_def play_circuit(void) {
    return circuit_def();
}
