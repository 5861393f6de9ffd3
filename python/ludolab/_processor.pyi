USABLE_KERNELS: list[str]
