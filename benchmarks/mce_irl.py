"""imitation's MCE IRL on tables, for benchmarks.fitting. It runs in an environment of its own.

Each line read is JSON: an .npz file and a learning rate. Each line written has the weights and CPU seconds.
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


def train(path, rate):
    table = np.load(path)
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
        optimizer_kwargs={"lr": rate},
        log_interval=None,
        custom_logger=logger.configure(path + ".logs", format_strs=[]),
    )
    began = time.process_time()
    trainer.train()
    return {"weights": next(reward.parameters())[0].tolist(), "seconds": time.process_time() - began}


if __name__ == "__main__":
    torch.set_num_threads(1)
    for line in sys.stdin:
        print(json.dumps(train(*json.loads(line))), flush=True)
