"""imitation's MCE IRL on one table, for benchmarks.fitting. It runs in an environment of its own.

Reads an .npz file and a learning rate, and prints the weights and the CPU seconds of training as JSON.
"""

import json
import sys
import time

import numpy as np
import torch
from imitation.algorithms.mce_irl import MCEIRL
from imitation.rewards.reward_nets import BasicRewardNet
from imitation.util import logger
from seals.base_envs import TabularModelPOMDP

table = np.load(sys.argv[1])
torch.set_num_threads(1)
torch.manual_seed(0)
env = TabularModelPOMDP(
    transition_matrix=table["transitions"],
    observation_matrix=table["features"],
    reward_matrix=np.zeros(len(table["features"])),
    horizon=int(table["horizon"]),
    initial_state_dist=table["starts"],
)
reward = BasicRewardNet(env.observation_space, env.action_space, use_action=False, hid_sizes=[])
trainer = MCEIRL(
    table["visits"],
    env,
    reward,
    np.random.default_rng(0),
    optimizer_kwargs={"lr": float(sys.argv[2])},
    log_interval=None,
    custom_logger=logger.configure(sys.argv[1] + ".logs", format_strs=[]),
)
began = time.process_time()
trainer.train()
print(json.dumps({"weights": next(reward.parameters())[0].tolist(), "seconds": time.process_time() - began}))
