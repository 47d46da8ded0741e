"""The command line, with the network on torch in float32. It shows what int8 costs in accuracy."""

from ime import cli
from ime.lm import predictor
from ime.lm.backends.torch_backend import TorchBackend

predictor.open_backend = lambda folder, weights, device: TorchBackend(weights, "cpu")
cli.main()
