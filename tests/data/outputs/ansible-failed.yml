- pattern: ansible.task-failed
  message: prices are missing
