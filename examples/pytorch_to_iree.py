"""Takes a PyTorch model through torch-mlir and tosa_opt to IREE, with no file in between."""

import iree.compiler
import iree.runtime
import numpy as np
import torch
from torch_mlir import fx

import tosa_opt

torch.manual_seed(0)
network = torch.nn.Sequential(
    torch.nn.Conv2d(3, 8, kernel_size=3),
    torch.nn.BatchNorm2d(8),
    torch.nn.ReLU(),
    torch.nn.Flatten(),
    torch.nn.Linear(8 * 14 * 14, 10),
).eval()
image = torch.randn(1, 3, 16, 16)
expected = network(image).detach().numpy()

exported = tosa_opt.load(fx.export_and_import(network, image, output_type="tosa"))
model = exported.for_target("iree", fast_math=True)
print(repr(exported), repr(model), tosa_opt.compare(exported, model), sep="\n")

program = iree.compiler.compile_str(
    str(model),
    input_type="tosa",
    target_backends=["llvm-cpu"],
    extra_args=["--iree-llvmcpu-target-cpu=host"],
)
module = iree.runtime.load_vm_flatbuffer(program, driver="local-task")
scores = module.main(image.numpy()).to_host()

np.testing.assert_allclose(scores, expected, atol=1e-5)
print(f"IREE differs from PyTorch by {np.abs(scores - expected).max():.1e}")
