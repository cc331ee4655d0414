// A slot as a tensor, and back. Start positions count rows at both levels, whereas an outer level
// of LoD counts the sequences of the inner one.
#ifndef PD_NET_SLOT_TENSOR_H
#define PD_NET_SLOT_TENSOR_H

#include "math/tensor/tensor.h"
#include "net/arguments.h"

// Re-points `tensor` at the slot's value or its ids, as <paddle/tensor_bridge.h> says.
paddle_error pd_tensor_share_slot(pd_tensor *tensor, const pd_slot *slot);

// Replaces the slot's value, ids and start positions. `owner` is as in pd_array.
paddle_error pd_slot_share_view(pd_slot *slot, const pd_tensor_view *view, bool owner);

#endif
