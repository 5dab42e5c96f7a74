# What every rollout shares. Change the model and the URL to those of your inference server.
agent:
  name: terminus-2
  model_name: hosted_vllm/policy
  base_url: http://127.0.0.1:8000/v1
  kwargs:
    max_turns: 16
    temperature: 1.0
    collect_rollout_details: true
