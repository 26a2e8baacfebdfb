"""What the `rnn` and `transformer` engines share. They learn with torch, and run with ONNX Runtime alone."""
