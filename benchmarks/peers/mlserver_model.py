"""The trace as an MLServer runtime. Imported only in MLServer's own environment."""

import numpy as np
from mlserver import MLModel
from mlserver.codecs import NumpyCodec
from mlserver.types import InferenceRequest, InferenceResponse, ResponseOutput

from benchmarks.peers.trace import by_name, trace


class TwoLayer(MLModel):
    async def predict(self, payload: InferenceRequest) -> InferenceResponse:
        if payload.inputs[0].datatype == "BYTES":
            return self.past_the_codecs(payload)
        body = {tensor.name: NumpyCodec.decode_input(tensor) for tensor in payload.inputs}
        arrays = by_name(trace(body))
        outputs = [NumpyCodec.encode_output(name, array) for name, array in arrays.items()]
        return InferenceResponse(model_name=self.name, outputs=outputs)

    def past_the_codecs(self, payload: InferenceRequest) -> InferenceResponse:
        """MLServer makes a Python float of every number, even in raw contents. It spares only
        BYTES, so here an array is one such value, which client and runtime agree how to read."""
        body = {t.name: np.frombuffer(t.data[0]).reshape(t.shape) for t in payload.inputs}
        outputs = [
            ResponseOutput(name=name, datatype="BYTES", shape=array.shape, data=[array.tobytes()])
            for name, array in by_name(trace(body)).items()
        ]
        return InferenceResponse(model_name=self.name, outputs=outputs)
